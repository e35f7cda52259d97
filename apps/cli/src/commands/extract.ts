import { type Command, InvalidArgumentError } from 'commander';
import { examples } from './run-flags.ts';

export interface ExtractFlags {
  model: string;
  threshold?: number;
  format: string;
  base: string;
}

export interface ServeFlags {
  model?: string;
  threshold?: number;
  host: string;
  port: number;
}

const MODEL = ['--model <run-or-dir>', 'a model folder, or the id of a finished run (or its start)'] as const;
const THRESHOLD = [
  '--threshold <p>',
  "the least probability that counts; lower finds more (default: the model's own)",
  probability,
] as const;

function probability(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError('Give a number between 0 and 1, such as 0.3.');
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port up to 65535, or 0 for any that is free.');
}

export function addExtractionCommands(program: Command): void {
  program
    .command('extract')
    .description('find the triples in raw text, a text a line')
    .argument('[file]', 'UTF-8 text; - is standard input', '-')
    .requiredOption(...MODEL)
    .option(...THRESHOLD)
    .option('--format <name>', 'jsonl (a line for each line of input), csv or ntriples', 'jsonl')
    .option('--base <iri>', 'how the IRIs of ntriples begin', 'urn:birte:')
    .addHelpText(
      'after',
      examples(
        'extract --model ./my-model texts.txt',
        'extract --model 3fa9 --threshold 0.3 --format csv < texts.txt',
        'extract --model ./my-model --format ntriples --base https://example.org/ texts.txt',
      ),
    )
    .action(async (file: string, flags: ExtractFlags) =>
      (await import('../extract/extract.ts')).extract(file, flags),
    );

  program
    .command('serve')
    .description('show the report and the queue over HTTP, and with --model extract triples there')
    .option(...MODEL)
    .option(...THRESHOLD)
    .option('--host <address>', 'any but a loopback address needs a token in BIRTE_TOKEN', '127.0.0.1')
    .option('--port <n>', '0 takes any that is free', port, 8080)
    .addHelpText('after', examples('serve', 'serve --model ./my-model --port 8000'))
    .action(async (flags: ServeFlags) => (await import('../extract/serve.ts')).serve(flags));
}
