// The two trees that a flame graph draws. A branch finds its children only when they are drawn.

/** @typedef {import("./tree.js").WeightedTree} WeightedTree */

export class Branch {
  total = 0;
  /** The part of `total` that was off the CPU. */
  waiting = 0;
  depth = 0;
  /** @type {Branch[] | undefined} */
  #children;

  /**
   * @param {Branch | null} parent
   * @param {number} func -1 for the root
   * @param {(branch: Branch) => Branch[]} expand
   */
  constructor(parent, func, expand) {
    this.parent = parent;
    this.func = func;
    this.expand = expand;
    this.depth = parent ? parent.depth + 1 : 0;
    /** What `expand` needs: a node of the tree, or a run of leaves. */
    this.start = this.end = 0;
  }

  /**
   * Heaviest first.
   * @returns {Branch[]}
   */
  get children() {
    return (this.#children ??= this.expand(this).sort(
      (a, b) => b.total - a.total || a.func - b.func,
    ));
  }

  /** The functions that lead here from the root. */
  get path() {
    const path = [];
    for (let at = /** @type {Branch} */ (this); at.parent; at = at.parent) path.push(at.func);
    return path.reverse();
  }

  /**
   * Follows a path for as long as it has samples.
   * @param {number[]} path
   */
  follow(path) {
    let at = /** @type {Branch} */ (this);
    for (const func of path) {
      const child = at.children.find((other) => other.func === func);
      if (!child) break;
      at = child;
    }
    return at;
  }
}

/**
 * Callers above their callees.
 * @param {WeightedTree} all
 * @param {WeightedTree | null} waits
 */
export function topDown({ tree, total }, waits) {
  /**
   * @param {Branch | null} parent
   * @param {number} node
   */
  function make(parent, node) {
    const branch = new Branch(parent, tree.label[node], expand);
    branch.start = node;
    branch.total = total[node];
    branch.waiting = waits ? waits.total[node] : 0;
    return branch;
  }
  /**
   * @param {Branch} branch
   * @returns {Branch[]}
   */
  function expand(branch) {
    const children = [];
    for (let node = branch.start + 1; node < tree.end[branch.start]; node = tree.end[node])
      if (total[node]) children.push(make(branch, node));
    return children;
  }
  return make(null, 0);
}

/**
 * Sampled functions above their callers. A branch owns a run of `leaves`, each with a cursor on its
 * next caller; expanding it sorts that run by caller, in place, and moves the cursors out.
 * @param {WeightedTree} all
 * @param {WeightedTree | null} waits
 */
export function inverted({ tree, self, total }, waits) {
  const { label, parent } = tree;
  const leaves = new Int32Array(tree.count);
  let leafCount = 0;
  for (let node = 1; node < tree.count; node++) if (self[node]) leaves[leafCount++] = node;
  const cursors = leaves.slice(0, leafCount);
  const [oldLeaves, oldCursors] = [new Int32Array(leafCount), new Int32Array(leafCount)];
  const childOf = /** @type {(Branch | null)[]} */ (new Array(tree.labelCount).fill(null));

  /**
   * Makes the children, each with its number of leaves in `end`.
   * @param {Branch} branch
   */
  function group(branch) {
    const children = [];
    for (let at = branch.start; at < branch.end; at++) {
      const leaf = (oldLeaves[at] = leaves[at]);
      const func = label[(oldCursors[at] = cursors[at])];
      if (func < 0) continue;
      let child = childOf[func];
      if (!child) children.push((child = childOf[func] = new Branch(branch, func, expand)));
      child.end++;
      child.total += self[leaf];
      if (waits) child.waiting += waits.self[leaf];
    }
    return children;
  }
  /**
   * @param {Branch} branch
   * @returns {Branch[]}
   */
  function expand(branch) {
    const children = group(branch);
    let next = branch.start;
    for (const child of children) {
      child.start = next;
      next += child.end;
      child.end = child.start;
    }
    for (let at = branch.start; at < branch.end; at++) {
      const child = oldCursors[at] ? childOf[label[oldCursors[at]]] : null;
      if (!child) continue;
      leaves[child.end] = oldLeaves[at];
      cursors[child.end++] = parent[oldCursors[at]];
    }
    for (const child of children) childOf[child.func] = null;
    return children;
  }
  const root = new Branch(null, -1, expand);
  root.end = leafCount;
  root.total = total[0];
  root.waiting = waits ? waits.total[0] : 0;
  return root;
}
