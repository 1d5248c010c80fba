// A behaviour tree. The nodes are plain data, shared by all who run them; a Mind holds one runner's state.

export type Status = 'success' | 'failure' | 'running';

/** `Name` is the key of the node's label on the page. */
export type TreeNode<Self, Name extends string = string> = { name: Name } & (
  | { kind: 'selector' | 'sequence'; children: TreeNode<Self, Name>[] }
  | { kind: 'cooldown'; seconds: number; children: [TreeNode<Self, Name>] }
  | { kind: 'condition'; holds: (self: Self) => boolean }
  | { kind: 'action'; act: (self: Self) => Status }
);

export class Mind<Self, Name extends string = string> {
  /** What each node answered at the last tick. A node that was not reached is absent. */
  readonly statuses = new Map<TreeNode<Self, Name>, Status>();
  readonly #readyAt = new Map<TreeNode<Self, Name>, number>();

  constructor(readonly root: TreeNode<Self, Name>) {}

  /** Runs the tree from its root, so that a more urgent branch always takes over. */
  tick(self: Self, now: number): Status {
    this.statuses.clear();
    return this.#run(this.root, self, now);
  }

  /** The seconds for which a cooldown node will still fail. */
  coolingFor(node: TreeNode<Self, Name>, now: number): number {
    return Math.max(0, (this.#readyAt.get(node) ?? 0) - now);
  }

  #run(node: TreeNode<Self, Name>, self: Self, now: number): Status {
    const status = this.#answer(node, self, now);
    this.statuses.set(node, status);
    return status;
  }

  #answer(node: TreeNode<Self, Name>, self: Self, now: number): Status {
    switch (node.kind) {
      case 'condition':
        return node.holds(self) ? 'success' : 'failure';
      case 'action':
        return node.act(self);
      case 'cooldown': {
        if (this.coolingFor(node, now) > 0) return 'failure';
        const status = this.#run(node.children[0], self, now);
        if (status === 'success') this.#readyAt.set(node, now + node.seconds);
        return status;
      }
      default: {
        // A selector goes on while its children fail, and a sequence while they succeed.
        const goOn = node.kind === 'selector' ? 'failure' : 'success';
        for (const child of node.children) {
          const status = this.#run(child, self, now);
          if (status !== goOn) return status;
        }
        return goOn;
      }
    }
  }
}
