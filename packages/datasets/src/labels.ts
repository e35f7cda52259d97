// The rules about labels that hold in every format.
import type { Entity, Labels } from './example.ts';

/** The label for an entity without a type, in tools that need one on every span. */
export const UNTYPED = 'ENTITY';

const PLACEHOLDER = /^(default|none|null|n\/a|)$/i;
const NEGATIVE = /^(none|null|nil|n\/?a|no[ _-]?rel(ation)?|not[ _-]?related|unrelated)$/i;

/** Whether the label marks a pair as unrelated. */
export function isNegative(relation: string): boolean {
  return NEGATIVE.test(relation.trim());
}

/** The listed entities, then those of the triples. */
export function entitiesOf({ entities = [], triples }: Labels): Entity[] {
  const all = entities.slice();
  for (const { subject, object } of triples) all.push(subject, object);
  return all;
}

/** Calls `change` once for an entity that stands in several places. */
export function mapEntities({ entities, triples }: Labels, change: (entity: Entity) => Entity): Labels {
  const known = new Map<Entity, Entity>();
  const changed = (entity: Entity): Entity => known.getOrInsertComputed(entity, change);
  return {
    entities: entities?.map(changed),
    triples: triples.map((triple) => ({
      ...triple,
      subject: changed(triple.subject),
      object: changed(triple.object),
    })),
  };
}

/** Drops the placeholders among the types, or all types, and the listed entities that are left without one. */
export function keepRealTypes(labels: Labels, dropAll: boolean): Labels {
  const realType = ({ type }: Entity): string | undefined => {
    const name = type?.trim().normalize();
    return dropAll || name === undefined || name === UNTYPED || PLACEHOLDER.test(name) ? undefined : name;
  };
  const isReal = (entity: Entity): boolean => entity.type === undefined || realType(entity) === entity.type;
  const { entities, triples } = entitiesOf(labels).every(isReal)
    ? labels
    : mapEntities(labels, (entity) => ({ ...entity, type: realType(entity) }));
  return { entities: entities?.filter(({ type }) => type), triples };
}

/** Drops the pairs that are labelled as unrelated. Their entities are entities all the same. */
export function dropNegatives(labels: Labels, onNegative: (relation: string) => void): Labels {
  const negatives = labels.triples.filter(({ relation }) => isNegative(relation));
  if (negatives.length === 0) return labels;
  for (const { relation } of negatives) onNegative(relation.trim());
  return {
    entities: entitiesOf({ ...labels, triples: negatives }),
    triples: labels.triples.filter(({ relation }) => !isNegative(relation)),
  };
}
