// Wraps a step in a function that XLA must compile, as `tf.function(jit_compile=True)` does. TensorFlow then
// compiles it whole or fails, and updates the variables in place. Its automatic clustering does neither.
import { apply, type Callee, dtypes, inOrder, type Node, type Value } from '../node.ts';

/** These stay outside. XLA has no kernel for an LSTM, so each one cuts the step into a further function. */
const isSource = ({ op }: Node): boolean => op === 'Placeholder' || op === 'VarHandleOp';
const isLstm = ({ op }: Node): boolean => op.startsWith('BlockLSTM');

function dtypeOf({ node: { outputs, attributes }, index }: Value): number {
  const { DstT, dtype, Tparams, T } = attributes;
  return outputs?.[index].dtype ?? ((DstT ?? dtype ?? Tparams ?? T) as { type: number }).type;
}

/**
 * The most LSTMs on a path to each node. Constants, reads of variables and arithmetic on ints have no stage:
 * they cost next to nothing, and XLA must see how a shape comes about, so each function has its own.
 */
function stagesOf(ordered: Node[], effects: Node[]): Map<Node, number> {
  const stages = new Map<Node, number>();
  for (const node of ordered) {
    if (isSource(node) || node.op === 'ReadVariableOp' || effects.includes(node)) continue;
    const before = node.inputs.flatMap((input) => stages.get(input.node) ?? []);
    if (before.length > 0 || (dtypeOf({ node, index: 0 }) !== dtypes.int32 && node.op !== 'Const'))
      stages.set(node, Math.max(0, ...before) + Number(isLstm(node)));
  }
  // No variable changes until every function has read it.
  const last = [...stages.values()].reduce((most, stage) => Math.max(most, stage), 0);
  for (const effect of effects) stages.set(effect, last);
  return stages;
}

interface Stage {
  call: Node & { callee: Callee };
  copies: Map<Node, Node>;
  /** By the value outside that is passed for each. */
  parameters: Map<Node, Value[]>;
  /** By the value inside that each returns. */
  results: Map<Node, Value[]>;
}

/** Gives the call that has the same effects. The given nodes are left as they are. */
export function compileWithXla(effects: Node[]): Node {
  const ordered = inOrder(effects);
  const numbers = stagesOf(ordered, effects);
  const stages = Array.from({ length: numbers.get(effects[0])! + 1 }, (_, number): Stage => {
    const callee = { name: `step${number}`, parameters: [], results: [], effects: [] };
    const call = { op: 'StatefulPartitionedCall', inputs: [], attributes: {}, callee };
    return { call, copies: new Map(), parameters: new Map(), results: new Map() };
  });
  const lstms = new Map<Node, Node>();

  /** A value as it is outside all functions. One with no stage is computed by `stage`. */
  function outside(value: Value, stage: Stage): Value {
    const { node, index } = value;
    if (isSource(node) || isLstm(node)) return { node: lstms.get(node) ?? node, index };
    const home = stages[numbers.get(node)!] ?? stage;
    const { call, results } = home;
    return (results.getOrInsert(node, [])[index] ??= {
      node: call,
      index:
        call.callee.results.push({ value: { node: copyOf(node, home), index }, dtype: dtypeOf(value) }) - 1,
    });
  }

  function inside(value: Value, stage: Stage): Value {
    const { node, index } = value;
    const isOwn = !isSource(node) && !isLstm(node) && (stages[numbers.get(node)!] ?? stage) === stage;
    if (isOwn) return { node: copyOf(node, stage), index };
    const known = stage.parameters.getOrInsert(node, []);
    if (!known[index]) {
      known[index] = apply('Parameter', [], {});
      stage.call.inputs.push(outside(value, stage));
      stage.call.callee.parameters.push({ value: known[index], dtype: dtypeOf(value) });
    }
    return known[index];
  }

  function copyOf(node: Node, stage: Stage): Node {
    return stage.copies.getOrInsertComputed(node, () => ({
      ...node,
      inputs: node.inputs.map((input) => inside(input, stage)),
      after: node.after?.map((earlier) => copyOf(earlier, stage)),
    }));
  }

  for (const node of ordered) {
    const number = numbers.get(node);
    if (number === undefined) continue;
    if (!isLstm(node)) copyOf(node, stages[number]);
    else lstms.set(node, { ...node, inputs: node.inputs.map((input) => outside(input, stages[number - 1])) });
  }
  const last = stages.at(-1)!;
  last.call.callee.effects = effects.map((effect) => copyOf(effect, last));
  return last.call;
}
