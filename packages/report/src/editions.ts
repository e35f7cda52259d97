import { profileNames } from '@birte/config';
import { seedOf } from '@birte/platform';
import { type Configuration, runCount } from './configurations.ts';
import { arrange, type Edition, paperDatasets } from './edition.ts';
import { groupBy, sortBy } from './grouping.ts';

const dataKey = ({ dataset }: Configuration): string =>
  JSON.stringify([dataset.name, dataset.origin, dataset.checksum]);

/** A column compares runs on the same content. Of a benchmark's contents, it takes the one with most runs. */
function onPaperData(configurations: Configuration[]): Configuration[] {
  const benchmarks = configurations.filter(
    ({ dataset }) => dataset.origin === 'catalog' && paperDatasets.includes(dataset.name),
  );
  return groupBy(benchmarks, ({ dataset }) => dataset.name).flatMap(
    (named) => sortBy(groupBy(named, dataKey), (group) => [-runCount(group), dataKey(group[0])])[0],
  );
}

function slug(name: string): string {
  return (
    name
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu)
      ?.join('-')
      .slice(0, 40) ?? 'data'
  );
}

const tagOf = (key: string): string => seedOf(key).toString(16).padStart(8, '0');

/** A profile from another version may have any name, which must still be one folder, and its own. */
function profileFolder(profile: string): string {
  return slug(profile) === profile ? profile : `${slug(profile)}-${tagOf(profile)}`;
}

function paperEdition(profile: string, configurations: Configuration[]): Edition {
  const folder = profileFolder(profile);
  return { profile, own: null, label: `profile ${profile}`, id: folder, folder, ...arrange(configurations) };
}

function ownEdition(configurations: Configuration[], all: Configuration[]): Edition {
  const [first] = configurations;
  const { profile, dataset } = first;
  const hasNamesake =
    paperDatasets.includes(dataset.name) ||
    all.some((other) => slug(other.dataset.name) === slug(dataset.name) && dataKey(other) !== dataKey(first));
  const tag = tagOf(dataKey(first));
  const own = { ...dataset, label: hasNamesake ? `${dataset.label} (data ${tag})` : dataset.label };
  const folder = `${profileFolder(profile)}-${slug(dataset.name)}${hasNamesake ? `-${tag}` : ''}`;
  return {
    profile,
    own,
    label: `profile ${profile} on ${own.label}`,
    id: folder,
    folder,
    ...arrange(configurations),
  };
}

/**
 * The first edition has the papers' datasets, under `topProfile` or else the profile with most runs that are
 * free of overrides. It is there even with no runs at all.
 */
export function editionsOf(all: Configuration[], topProfile?: string): Edition[] {
  const papers: Edition[] = [];
  const others: Edition[] = [];
  for (const profile of new Set([...profileNames, ...all.map((one) => one.profile).sort()])) {
    const configurations = all.filter((one) => one.profile === profile);
    const onPaper = new Set(onPaperData(configurations));
    papers.push(paperEdition(profile, [...onPaper]));
    const rest = sortBy(
      configurations.filter((one) => !onPaper.has(one)),
      (one) => [dataKey(one)],
    );
    others.push(...groupBy(rest, dataKey).map((group) => ownEdition(group, all)));
  }
  const [top, ...lower] = sortBy(papers, ({ profile, shown }) => [
    profile === topProfile ? 0 : 1,
    -runCount(shown.filter(({ setup }) => setup.overrides === '')),
    -runCount(shown),
    profile === 'paper' ? 0 : 1,
  ]);
  return [{ ...top, folder: '' }, ...[...lower, ...others].filter(({ shown }) => shown.length > 0)];
}
