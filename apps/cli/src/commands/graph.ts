import type { Command } from 'commander';
import type { GraphFlags } from '../graph/graph.ts';

const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addGraphCommand(program: Command): void {
  program
    .command('graph')
    .description('merge extracted or labelled records into a knowledge graph')
    .argument(
      '[files...]',
      'the output of "birte extract", or files or folders that we read; - is standard input',
    )
    .requiredOption('--out <path>', 'the file to write, or for neo4j the folder')
    .option('--format <name>', 'graphml, neo4j or turtle (default: turtle for a .ttl file, or else graphml)')
    .option('--base <iri>', 'how the IRIs of turtle begin (default: urn:birte:)')
    .option('--separate <name>', 'a type or name that gets a node for each mention; repeatable', repeated)
    .option(
      '--merge <name>',
      'a type or name to merge even if it looks like a value or pronoun; repeatable',
      repeated,
    )
    .option('--json', 'print one JSON value')
    .addHelpText(
      'after',
      `
Examples:
  birte graph triples.jsonl --format graphml --out graph.graphml
  birte extract --model ./my-model texts.txt | birte graph --format turtle --out graph.ttl
  birte graph labelled/ --format neo4j --out import --separate Apparatus`,
    )
    .action(async (files: string[], flags: GraphFlags) =>
      (await import('../graph/graph.ts')).graph(files, flags),
    );
}
