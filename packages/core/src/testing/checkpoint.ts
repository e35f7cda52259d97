/** A checkpoint without weights, from each file's text or JSON value. */
export function checkpointOf(files) {
  const read = async (file) => structuredClone(files[file]);
  return { name: 'made-up', text: read, json: read };
}
