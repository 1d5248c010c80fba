// The cats' behaviour tree as a nested list, with one cat's running branch lit.
import { element } from '../shell/dom';
import type { Phrase } from '../shell/language';
import { ENEMY_TREE, type Enemy, type EnemyNode, type NodeName } from './enemy';
import type { Game } from './game';

const NAMES: Record<NodeName, Phrase> = {
  choose: { en: 'The first that works', ko: '성공할 때까지 차례로 시도' },
  flee: { en: 'Flee', ko: '도망' },
  threatened: { en: 'Bubble threatens?', ko: '물풍선이 위험한가?' },
  runToSafety: { en: 'Run to dry ground', ko: '안전한 칸으로 피하기' },
  attack: { en: 'Attack', ko: '공격' },
  nextToPlayer: { en: 'Next to the player?', ko: '플레이어 옆인가?' },
  cooldown: { en: 'Once in', ko: '대기 시간' },
  dropBubble: { en: 'Drop a bubble', ko: '물풍선 놓기' },
  chase: { en: 'Chase', ko: '추격' },
  pathOpen: { en: 'A path is open?', ko: '길이 열려 있나?' },
  stepToPlayer: { en: 'Step along it', ko: '길을 따라 한 걸음' },
  dig: { en: 'Clear the way', ko: '길 뚫기' },
  bubbleLeft: { en: 'A bubble left?', ko: '물풍선이 남았나?' },
  walkToBox: { en: 'Walk to the box', ko: '상자 앞까지 가기' },
  wait: { en: 'Wait', ko: '기다리기' },
};

const KINDS: Record<EnemyNode['kind'], Phrase> = {
  selector: { en: 'selector', ko: '셀렉터' },
  sequence: { en: 'sequence', ko: '시퀀스' },
  condition: { en: 'condition', ko: '조건' },
  action: { en: 'action', ko: '행동' },
  cooldown: { en: 'cooldown', ko: '쿨다운' },
};

export class TreeView {
  /** Each node's row, and what it shows now: reading that back from the page in every frame would be slow. */
  readonly #rows: { node: EnemyNode; row: HTMLElement; status: string; twentiethsLeft: number }[] = [];
  readonly element = element('ul', { class: 'behaviour-tree' }, this.#item(ENEMY_TREE));

  /** A cat that is trapped or out runs nothing, and nor does any once the game is over. */
  show(cat: Enemy, { outcome, lawn }: Game): void {
    const isThinking = cat.state === 'free' && !outcome;
    for (const shown of this.#rows) {
      const { node, row } = shown;
      const status = (isThinking && cat.mind.statuses.get(node)) || 'unvisited';
      if (shown.status !== status) {
        row.dataset.status = shown.status = status;
        row.ariaCurrent = status === 'running' || status === 'success' ? 'true' : null;
      }
      if (node.kind !== 'cooldown') continue;
      const twentiethsLeft = Math.round((20 * cat.mind.coolingFor(node, lawn.time)) / node.seconds);
      if (twentiethsLeft !== shown.twentiethsLeft) row.style.setProperty('--left', `${twentiethsLeft * 5}%`);
      shown.twentiethsLeft = twentiethsLeft;
    }
  }

  #item(node: EnemyNode): HTMLElement {
    const label = element('span', {}, NAMES[node.name]);
    if (node.kind === 'cooldown')
      label.append(element('span', {}, { en: ` ${node.seconds} s`, ko: ` ${node.seconds}초` }));
    const row = element('div', { 'data-node': node.name }, label, element('small', {}, KINDS[node.kind]));
    this.#rows.push({ node, row, status: '', twentiethsLeft: 0 });
    if (!('children' in node)) return element('li', {}, row);
    return element('li', {}, row, element('ul', {}, ...node.children.map((child) => this.#item(child))));
  }
}
