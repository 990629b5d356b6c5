// Stacks merged by a label of their frames: the function, or the line.

/** @typedef {import("./recording.js").Recording} Recording */

/**
 * Merges stacks into nodes, with parents before children.
 * @param {Recording} recording
 * @param {Int32Array} frameLabels
 */
function mergeStacks({ stackCount, stackParents, stackFrames }, frameLabels) {
  const parent = new Int32Array(stackCount + 1);
  const label = new Int32Array(stackCount + 1);
  const nodeOf = new Int32Array(stackCount);
  // An open hash table of nodes, several times quicker than a Map at a million keys.
  const shift = Math.clz32(stackCount | 1) - 1;
  const slots = new Int32Array(2 ** (32 - shift));
  let count = 1;
  for (let stack = 0; stack < stackCount; stack++) {
    const above = stackParents[stack] < 0 ? 0 : nodeOf[stackParents[stack]];
    const own = frameLabels[stackFrames[stack]];
    let slot = Math.imul(Math.imul(own, 0x85ebca6b) + above, 0x9e3779b1) >>> shift;
    while (slots[slot] && (parent[slots[slot]] !== above || label[slots[slot]] !== own))
      slot = (slot + 1) & (slots.length - 1);
    if (!slots[slot]) {
      parent[count] = above;
      label[count] = own;
      slots[slot] = count++;
    }
    nodeOf[stack] = slots[slot];
  }
  return { count, parent, label, nodeOf };
}

/** Node 0 is the root, and has no label. The descendants of node N are N + 1 up to `end[N]`. */
export class Tree {
  /**
   * @param {Recording} recording
   * @param {Int32Array} frameLabels
   * @param {number} labelCount
   */
  constructor(recording, frameLabels, labelCount) {
    const merged = mergeStacks(recording, frameLabels);
    const count = (this.count = merged.count);
    this.labelCount = labelCount;
    this.parent = new Int32Array(count).fill(-1);
    this.label = new Int32Array(count).fill(-1);
    this.end = new Int32Array(count).fill(count);

    const size = new Int32Array(count).fill(1);
    for (let node = count - 1; node > 0; node--) size[merged.parent[node]] += size[node];
    const place = new Int32Array(count);
    const used = new Int32Array(count);
    for (let node = 1; node < count; node++) {
      const above = merged.parent[node];
      const at = (place[node] = place[above] + 1 + used[above]);
      used[above] += size[node];
      this.parent[at] = place[above];
      this.label[at] = merged.label[node];
      this.end[at] = at + size[node];
    }
    /** Each stack's node. */
    this.nodeOf = merged.nodeOf.map((node) => place[node]);
  }

  /**
   * Whether each stack has a frame with one of the marked labels.
   * @param {Uint8Array} marked
   */
  stacksWith(marked) {
    const { count, label, end, nodeOf } = this;
    const nodes = new Uint8Array(count);
    for (let node = 1; node < count; node = marked[label[node]] ? end[node] : node + 1)
      if (marked[label[node]]) nodes.fill(1, node, end[node]);
    const stacks = new Uint8Array(nodeOf.length);
    for (let stack = 0; stack < stacks.length; stack++) stacks[stack] = nodes[nodeOf[stack]];
    return stacks;
  }
}

/** A tree with the weights of some samples. */
export class WeightedTree {
  /** @type {Float64Array | undefined} */
  #selfByLabel;
  /** @type {Float64Array | undefined} */
  #totalByLabel;

  /**
   * @param {Tree} tree
   * @param {Float64Array} stackWeights
   */
  constructor(tree, stackWeights) {
    const { count, nodeOf, parent } = (this.tree = tree);
    const self = (this.self = new Float64Array(count));
    for (let stack = 0; stack < nodeOf.length; stack++) self[nodeOf[stack]] += stackWeights[stack];
    const total = (this.total = self.slice());
    for (let node = count - 1; node > 0; node--) total[parent[node]] += total[node];
  }

  /**
   * Sums totals by key, counting a sample once for each key however often its stack recurses.
   * @param {(node: number) => number} keyOf a label, or -1 to pass over the node
   */
  sumOnce(keyOf) {
    const { count, end, labelCount } = this.tree;
    const total = this.total;
    const sums = new Float64Array(labelCount);
    const countedUntil = new Int32Array(labelCount);
    for (let node = 1; node < count; node = total[node] ? node + 1 : end[node]) {
      const key = total[node] ? keyOf(node) : -1;
      if (key < 0 || node < countedUntil[key]) continue;
      sums[key] += total[node];
      countedUntil[key] = end[node];
    }
    return sums;
  }

  /** Each label's own weight. */
  get selfByLabel() {
    if (!this.#selfByLabel) {
      const { count, label, labelCount } = this.tree;
      const sums = (this.#selfByLabel = new Float64Array(labelCount));
      for (let node = 1; node < count; node++) sums[label[node]] += this.self[node];
    }
    return this.#selfByLabel;
  }

  /** Each label's weight with all that it calls. */
  get totalByLabel() {
    const { label } = this.tree;
    return (this.#totalByLabel ??= this.sumOnce((node) => label[node]));
  }

  /** @param {number} callee */
  callersOf(callee) {
    const { label, parent } = this.tree;
    return this.sumOnce((node) => (label[node] === callee ? label[parent[node]] : -1));
  }

  /** @param {number} caller */
  calleesOf(caller) {
    const { label, parent } = this.tree;
    return this.sumOnce((node) => (label[parent[node]] === caller ? label[node] : -1));
  }
}

/**
 * The indexes of up to `most` nonzero weights, heaviest first.
 * @param {Float64Array} weights
 */
export function heaviest(weights, most = Infinity) {
  let found = /** @type {number[]} */ ([]);
  const trim = () => found.sort((a, b) => weights[b] - weights[a] || a - b).slice(0, most);
  for (let at = 0, least = 0; at < weights.length; at++) {
    if (weights[at] <= least || found.push(at) < 2 * most) continue;
    found = trim();
    least = weights[found[most - 1]];
  }
  return trim();
}
