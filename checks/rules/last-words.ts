import { excerpt } from '../wire/visible.ts';

/** Stack frames and the other lines around an error that do not say what went wrong. */
const NOISE = /^(?:at |Node\.js v|[\^~]+$|[{}\]]|node:|Error: Transform failed|npm (?:notice|warn))/;
const CAUSE = /^(?:\w+\.)*\w*(?:Error|Exception)\b|\bERROR:|^panic:/;

/** Drops the folders that only crowd out the cause. Any other path stays whole, as a wrong folder is often the fault. */
const shorten = (line: string): string =>
  line
    .replace(/ imported from .*[/\\]$/, '')
    .replace(/(?<= imported from ).*[/\\]|^(?:\/|[A-Z]:\\).*[/\\](?=[^/\\]+:\d+:\d+: ERROR:)/, '')
    .replace(/(?<=^|[\s('"])(?:file:\/\/)?\/(?:(?! \/)[^'"])*\/(?=node_modules\/)/g, '');

/** The line of a dying process's stderr that best says why, with the place where a stack trace gives one. */
export function lastWords(stderr: string): string | undefined {
  const lines = stderr.split('\n').map((line) => line.trim());
  const telling = lines.filter((line) => line !== '' && !NOISE.test(line));
  const cause = telling.findLast((line) => CAUSE.test(line)) ?? telling.at(-1);
  if (cause === undefined) return undefined;
  const ownFrame = lines
    .slice(lines.lastIndexOf(cause))
    .find((line) => line.startsWith('at ') && !/node_modules|\bnode:/.test(line) && /:\d+:\d+/.test(line));
  const place = /([^/\\(\s]+:\d+):\d+\)?(?: \{)?$/.exec(ownFrame?.slice(-300) ?? '')?.[1];
  return excerpt(shorten(cause.slice(0, 1000)), 300) + (place ? ` (${excerpt(place)})` : '');
}
