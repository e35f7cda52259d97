import type { ExtractorOptions } from '@birte/extraction';
import { type Command, InvalidArgumentError } from 'commander';
import { examples, wholeNumberUpTo } from './run-flags.ts';

export interface ExtractFlags extends ExtractorOptions {
  model: string;
  format: string;
  base: string;
  documents?: boolean;
  uncertainFirst?: boolean;
}

export interface ServeFlags extends ExtractorOptions {
  model?: string;
  host: string;
  port: number;
}

const MODEL = ['--model <run-or-dir>', 'a model folder, or the id of a finished run (or its start)'] as const;

function probability(text: string): number {
  if (Number(text) > 0 && Number(text) < 1) return Number(text);
  throw new InvalidArgumentError('Give a number between 0 and 1, such as 0.3.');
}

function port(text: string): number {
  if (/^\d+$/.test(text) && Number(text) <= 65_535) return Number(text);
  throw new InvalidArgumentError('Give a port up to 65535, or 0 for any that is free.');
}

function withReadingFlags(command: Command): Command {
  return command
    .option(
      '--threshold <p>',
      "the least probability that counts; lower finds more (default: the model's own)",
      probability,
    )
    .option(
      '--sentences <n>',
      'how many sentences a triple may span (default: as in the training data)',
      wholeNumberUpTo(1000),
    )
    .option('--language <code>', "for finding sentences, such as de (default: the training data's)", (code) =>
      code.toLowerCase(),
    );
}

export function addExtractionCommands(program: Command): void {
  withReadingFlags(program.command('extract'))
    .description('find the triples in lines of text, documents or folders of them')
    .argument(
      '[paths...]',
      'text, Markdown, JSON Lines or CSV with a text field, or folders; - is standard input',
      ['-'],
    )
    .requiredOption(...MODEL)
    .option('--documents', 'read one plain file, or standard input, as one text and not as a text a line')
    .option(
      '--format <name>',
      'jsonl (a line for each text), csv, ntriples, doccano or label-studio',
      'jsonl',
    )
    .option('--uncertain-first', 'order the texts by how unsure the model is, for labelling')
    .option('--base <iri>', 'how the IRIs of ntriples begin', 'urn:birte:')
    .addHelpText(
      'after',
      examples(
        'extract --model ./my-model texts.txt',
        'extract --model ./my-model notes/ > triples.jsonl',
        'extract --model ./my-model --format doccano --uncertain-first notes/ > to-label.jsonl',
        'extract --model 3fa9 --threshold 0.3 --format csv < texts.txt',
        'extract --model ./my-model --format ntriples --base https://example.org/ texts.txt',
      ),
    )
    .action(async (paths: string[], flags: ExtractFlags) =>
      (await import('../extract/extract.ts')).extract(paths, flags),
    );

  withReadingFlags(program.command('serve'))
    .description('show the report and the queue over HTTP, and with --model extract triples there')
    .option(...MODEL)
    .option('--host <address>', 'any but a loopback address needs a token in BIRTE_TOKEN', '127.0.0.1')
    .option('--port <n>', '0 takes any that is free', port, 8080)
    .addHelpText('after', examples('serve', 'serve --model ./my-model --port 8000'))
    .action(async (flags: ServeFlags) => (await import('../extract/serve.ts')).serve(flags));
}
