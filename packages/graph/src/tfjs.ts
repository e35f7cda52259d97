import type * as Tfjs from '@tensorflow/tfjs-core';

/**
 * Set by `useTfjs`. Only recording calls model code, so a process that runs a graph which was recorded
 * earlier never loads tfjs.
 */
export let tf: typeof Tfjs;

export function setTfjs(tfjs: typeof Tfjs): void {
  tf = tfjs;
}
