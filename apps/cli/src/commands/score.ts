import { pickName } from '@birte/platform';
import type { Command } from 'commander';
import { columns, percent, printResult } from '../output.ts';

interface ScoreOptions {
  pred: string;
  gold?: string;
  match: string;
  json?: boolean;
}

async function score(options: ScoreOptions): Promise<void> {
  const { matchRules, pairPredictions } = await import('@birte/datasets');
  const { countMatches, scoresOf } = await import('@birte/metrics');
  const match = pickName('match rule', options.match, matchRules);
  const scores = scoresOf(countMatches(await pairPredictions(options.pred, options.gold), match));
  const { correct, predicted, gold, precision, recall, f1 } = scores;
  printResult(options, { match, ...scores }, () =>
    columns([
      ['match', 'correct', 'predicted', 'gold', 'precision', 'recall', 'F1'],
      [match, correct, predicted, gold, ...[precision, recall, f1].map(percent)],
    ]),
  );
}

export function addScoreCommand(program: Command): void {
  program
    .command('score')
    .description("score any extractor's predictions: micro precision, recall and F1")
    .requiredOption(
      '--pred <file>',
      'the output of "birte extract", or predictions in any format that we read',
    )
    .option('--gold <file>', 'the gold triples, unless each record has both "predict" and "truth"')
    .option(
      '--match <rule>',
      'compare entities whole (exact), by first word (partial) or by last-word',
      'exact',
    )
    .option('--json', 'print one JSON value')
    .addHelpText(
      'after',
      `
Examples:
  birte score --pred predictions.jsonl --gold data/sample/test.jsonl
  birte score --pred results.json --match partial --json`,
    )
    .action(score);
}
