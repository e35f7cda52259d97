export async function timed<Result>(
  work: () => Result | Promise<Result>,
): Promise<[seconds: number, result: Result]> {
  const started = performance.now();
  const result = await work();
  return [(performance.now() - started) / 1000, result];
}
