import { entityKey, type MatchRule, type Triple } from '@birte/datasets';
import type { Evaluation, Prediction, Route } from './evaluation.ts';
import { noCounts } from './scores.ts';

/** The entities of a triple that a route's first stage has to find. */
function groundKeys({ subject, object }: Triple, route: Route, rule: MatchRule): string[] {
  const entities = { s2o: [subject], o2s: [object], entities: [subject, object] }[route];
  return entities.map(({ text }) => entityKey(text, rule));
}

function foundByRoute({ ground }: Prediction, rule: MatchRule): [Route, Set<string>][] {
  return Object.entries(ground).map(([route, texts]) => [
    route as Route,
    new Set(texts.map((text) => entityKey(text, rule))),
  ]);
}

/** Table 5: each route's first-stage entities against the gold subjects, objects or both. */
export function countGround(predictions: Prediction[], rule: MatchRule): Evaluation['ground'] {
  const byRoute: Evaluation['ground'] = {};
  for (const prediction of predictions) {
    for (const [route, found] of foundByRoute(prediction, rule)) {
      const gold = new Set(prediction.gold.flatMap((triple) => groundKeys(triple, route, rule)));
      const counts = (byRoute[route] ??= noCounts());
      counts.correct += [...found].filter((key) => gold.has(key)).length;
      counts.predicted += found.size;
      counts.gold += gold.size;
    }
  }
  return byRoute;
}

/** Table 6: how many of the missed triples were already lost in the first stage of every route. */
export function countUngrounded(prediction: Prediction, missed: Triple[], rule: MatchRule): number {
  const routes = foundByRoute(prediction, rule);
  const isGrounded = (triple: Triple): boolean =>
    routes.some(([route, found]) => groundKeys(triple, route, rule).every((key) => found.has(key)));
  return missed.filter((triple) => !isGrounded(triple)).length;
}
