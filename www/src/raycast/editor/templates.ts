// What a level can begin as.
import type { Phrase } from '../../shell/language';
import type { Draft, Mark } from './draft';
import { pathOf, type TextureName } from './textures';

const linesOf = (entries: Record<string, TextureName>) =>
  Object.entries(entries).map(([identifier, name]) => `${identifier} ${pathOf(name)}`);
const STONE = linesOf({ NO: 'stone', SO: 'stone', WE: 'stone', EA: 'stone' });
const COLORS = ['F 96,88,104', 'C 44,40,72'];

const draftOf = (head: string[], rows: string[], marks: Draft['marks'] = {}): Draft => ({
  text: `${head.join('\n')}\n\n${rows.join('\n')}\n`,
  marks,
  files: {},
});

const marked = (mark: Mark, keys: string) => keys.split(' ').map((key) => [key, mark]);

export const TEMPLATES: Record<string, { name: Phrase; draft: Draft }> = {
  hall: {
    name: { en: 'A furnished hall', ko: '꾸며진 홀' },
    draft: draftOf(
      [
        ...STONE,
        ...linesOf({ F: 'floor', C: 'ceiling', D: 'door', 2: 'barrel', 3: 'crates', 4: 'armour', 5: 'brazier' }),
      ],
      [
        '11111111',
        '14000041',
        '15000051',
        '100000011111',
        '100000010031',
        '1000000D0001',
        '120000010021',
        '100N00011111',
        '11111111',
      ],
      Object.fromEntries([
        ...marked({ height: 0.5 }, '1,1 2,1 3,1 4,1 5,1 6,1'),
        ...marked({ height: 0.25 }, '2,2 3,2 4,2 5,2'),
        ...marked({ height: 0.25, light: '#ffb050' }, '1,2 6,2'),
        ...marked({ light: '#60a0ff' }, '9,5'),
        ...marked({ light: '#ffb050' }, '4,6'),
        ...marked({ look: 'brick' }, '2,0 3,0 4,0 5,0'),
        ...marked({ look: 'ivy' }, '8,3 9,3 10,3 11,4 11,5 11,6'),
      ]),
    ),
  },
  room: {
    name: { en: 'An empty room', ko: '빈 방' },
    draft: draftOf([...STONE, ...COLORS], ['11111111', ...Array(5).fill('10000001'), '100N0001', '11111111']),
  },
  compass: {
    name: { en: 'Walls lettered N S E W', ko: 'N S E W가 적힌 벽' },
    draft: draftOf(
      [...linesOf({ NO: 'north', SO: 'south', WE: 'west', EA: 'east' }), ...COLORS],
      [
        '111111111',
        '100000001',
        '101000101',
        '100000001',
        '100000001',
        '1000N0001',
        '101000101',
        '100000001',
        '111111111',
      ],
    ),
  },
};
