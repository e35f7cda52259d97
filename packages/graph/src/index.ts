export type { Tensor } from '@tensorflow/tfjs-core';
export { differentiate } from './differentiate.ts';
export { type Fed, type Field, floats, inputsOf, ints, leavesOf, mapFeed, shapeOf, Size } from './feed.ts';
export {
  apply,
  type Attribute,
  type Callee,
  cast,
  completion,
  type Constant,
  constantOf,
  dtypes,
  type Node,
  placeholder,
  reachable,
  type Value,
} from './node.ts';
export { gelu, layerNorm, relu, softmax } from './ops/activations.ts';
export { composite } from './ops/composite.ts';
export { oneOfTwoCrossEntropy, sigmoidCrossEntropy, softmaxCrossEntropy } from './ops/cross-entropy.ts';
export { lstm } from './ops/lstm.ts';
export { fill, FLOAT, INT, op, OP_KERNEL, type OpCall } from './ops/op.ts';
export { type Factors, productInPieces, squaredNormOf } from './ops/factored.ts';
export { addBias, identity, matMul } from './ops/products.ts';
export { gather, maxByGroup } from './ops/rows.ts';
export { packedInputsOf, type PackedFeed, packFeed } from './packed-feed.ts';
export { compileWithXla } from './passes/compile-with-xla.ts';
export { packInputs } from './passes/pack-inputs.ts';
export { foldTransposes } from './passes/fold-transposes.ts';
export { lowerPrecision } from './passes/lower-precision.ts';
export { storeRounded } from './passes/store-rounded.ts';
export { batchThinProducts, separateBiases } from './passes/suit-processor.ts';
export { afterEffect, useTfjs } from './recording/backend.ts';
export {
  type Body,
  type Graph,
  inferenceBody,
  recordGraph,
  type Variable,
  weightsOf,
} from './recording/record-graph.ts';
export type { Compile, Computation, Matrix, Outputs, Runtime } from './runtime.ts';
export { type Multiply, type RateGroup, rootScope, type Scope, type Weight } from './scope.ts';
export { tf } from './tfjs.ts';
