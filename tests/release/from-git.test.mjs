// Slow, because it compiles both modules from nothing.
import { test } from 'node:test';
import { pathToFileURL } from 'node:url';
import { root } from '../../scripts/run.mjs';
import { output, scratchFolder } from '../support/programs.mjs';
import { assertScene, makeProject, PRINT_SCENE, runInNode } from '../support/project.mjs';

test('npm install from a git URL builds the package, and it draws', async () => {
  // A repository of the files as they are now, committed or not.
  const repository = scratchFolder();
  const git = (...args) => output(root, 'git', `--git-dir=${repository}`, ...args);
  await git('init', '--bare');
  await git(`--work-tree=${root}`, 'add', '--all');
  const author = ['-c', 'user.name=test', '-c', 'user.email=test@example.invalid', '-c', 'commit.gpgsign=false'];
  await git(`--work-tree=${root}`, ...author, 'commit', '--message=Snapshot');

  const project = await makeProject('--allow-git=root', `git+${pathToFileURL(repository)}`);
  await assertScene(await runInNode(project, PRINT_SCENE));
});
