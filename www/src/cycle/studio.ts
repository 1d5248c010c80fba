import type { Notices } from '../shell/notices';
import type { Panes } from './panes/panes';
import type { Easel } from './view/easel';
import type { Progress } from './view/progress';
import type { Screen } from './view/screen';
import type { Desk } from './work/desk';

/** The parts of the tab that its groups of controls share. */
export interface Studio {
  desk: Desk;
  easel: Easel;
  screen: Screen;
  panes: Panes;
  notices: Notices;
  progress: Progress;
}
