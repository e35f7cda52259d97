// The worker that downloads an export and runs it on ONNX Runtime's WebAssembly build.
import { createExtractor, type Extractor } from '@birte/extraction/portable';
import type { Compile } from '@birte/graph';
import { configOf, graphFile, runtimeOf, stagesOf, WEIGHTS_FILE } from '@birte/onnx/reading';
import { answering } from '@birte/serving/questions';
import { env, InferenceSession, Tensor } from 'onnxruntime-web/wasm';
import { download } from './download.ts';
import type { Load } from './messages.ts';

/** Lets the messages that wait be heard. A timer would idle for 4 ms. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  return new Promise((resolve) => {
    port1.onmessage = resolve;
    port2.postMessage(null);
  }).finally(() => port1.close());
}

async function open({ url, options, binaries }: Load): Promise<Extractor> {
  env.wasm.wasmPaths = binaries;
  const { manifest, files } = await download(url, (progress) => postMessage({ progress }));
  const config = configOf(url, (name) => files.get(name)!);
  const sessions = new Map<string, InferenceSession>();
  const externalData = [{ path: WEIGHTS_FILE, data: files.get(WEIGHTS_FILE)! }];
  for (const stage of stagesOf(manifest))
    sessions.set(
      stage,
      await InferenceSession.create(files.get(graphFile(stage))!, { externalData, logSeverityLevel: 3 }),
    );
  // The runtime has its own copy now.
  files.clear();
  externalData.length = 0;

  const runtime = runtimeOf(sessions, Tensor, url);
  const compile: Compile = (stage, computation) => {
    const run = runtime.compile(stage, computation);
    return (feed) => nextTask().then(() => run(feed));
  };
  return createExtractor(config, { ...runtime, compile }, options);
}

const answer = answering(open, (message) => postMessage(message));
addEventListener('message', ({ data }) => answer(data));
