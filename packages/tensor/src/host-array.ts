// TensorFlow shares the memory of a typed array that happens to be 64-byte aligned, and may then
// release it from one of its own threads, which corrupts V8. These arrays are never aligned, so it copies.

export function hostFloats(length: number): Float32Array {
  return new Float32Array(length + 1).subarray(1);
}

export function hostInts(length: number): Int32Array {
  return new Int32Array(length + 1).subarray(1);
}
