import type { Scores } from '@birte/metrics';
import { notice, pickName } from '@birte/platform';
import type { Command } from 'commander';
import { columns, percent, printResult } from '../output.ts';

interface ScoreOptions {
  pred: string;
  gold?: string;
  match: string;
  byRelation?: boolean;
  json?: boolean;
}

function table(heading: string, rows: [string, Scores][]): string {
  return columns([
    [heading, 'correct', 'predicted', 'gold', 'precision', 'recall', 'F1'],
    ...rows.map(([name, { correct, predicted, gold, precision, recall, f1 }]) => [
      name,
      correct,
      predicted,
      gold,
      ...[precision, recall, f1].map(percent),
    ]),
  ]);
}

async function score(options: ScoreOptions): Promise<void> {
  const { matchRules } = await import('@birte/datasets');
  const { scorePredictions } = await import('@birte/metrics');
  const match = pickName('match rule', options.match, matchRules);
  const { scores, notes } = await scorePredictions(options.pred, options.gold, { ...options, match });
  notes.forEach((note) => notice(note));
  printResult(options, { match, ...scores }, () => {
    const { entities, byRelation } = scores;
    const totals = table('match', Object.entries({ [match]: scores, ...(entities && { entities }) }));
    return byRelation ? `${totals}\n\n${table('relation', Object.entries(byRelation))}` : totals;
  });
}

export function addScoreCommand(program: Command): void {
  program
    .command('score')
    .description("score any extractor's predictions: micro precision, recall and F1")
    .requiredOption(
      '--pred <file>',
      'the output of "birte extract", or predictions in any format that we read',
    )
    .option('--gold <file>', 'the gold triples, unless the predictions hold them too')
    .option(
      '--match <rule>',
      'compare entities whole (exact), by first word (partial), by last-word, by offsets (boundary), or by offsets and type (strict)',
      'exact',
    )
    .option('--by-relation', 'also score each relation')
    .option('--json', 'print one JSON value')
    .addHelpText(
      'after',
      `
Examples:
  birte score --pred predictions.jsonl --gold data/sample/test.jsonl
  birte score --pred results.json --match partial --json
  birte score --pred predictions.jsonl --gold test.json --match strict --by-relation`,
    )
    .action(score);
}
