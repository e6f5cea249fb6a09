import { type Problem, problemOf } from '../process/problem.ts';
import type { Called } from '../process/tool-call.ts';
import type { RuleId } from '../rules/catalog.ts';
import type { Finding } from '../rules/finding.ts';
import { excerpt } from '../wire/visible.ts';
import type { Check } from './definition.ts';
import type { Log } from './log.ts';

/** The rules that say that something on stdout is not one message on a line of its own. */
export const STDOUT_RULES: readonly RuleId[] = [
  'stray-output',
  'not-json-rpc',
  'glued-message',
  'multiline-message',
  'content-length-framing',
  'unterminated-message',
  'invalid-utf8',
  'echoed-input',
];

/** The first of these findings that breaks one of these rules, as a problem. */
export function firstBroken(findings: readonly Finding[], rules: readonly RuleId[]): Problem | undefined {
  const finding = findings.find(({ rule }) => rules.includes(rule));
  return finding && problemOf(finding);
}

/** A check that fails on the first finding of some rules. */
export function ruleCheck(id: string, title: string, rules: readonly RuleId[]): Check {
  return { id, title, covers: rules, judge: ({ findings }) => firstBroken(findings, rules) };
}

export const stdoutCarriesOnlyMessages: Check = ruleCheck('stdout', 'stdout carries only messages', STDOUT_RULES);

/** Two texts, each quoted from a little before the place where they part, so that they never look the same. */
function sideBySide(a: string, b: string): [string, string] {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  const from = at > 30 ? at - 12 : 0;
  const quote = (text: string): string => `"${from > 0 ? '...' : ''}${excerpt(text.slice(from), 48)}"`;
  return [quote(a), quote(b)];
}

export function describeCall({ name, arguments: given }: Pick<Called, 'name' | 'arguments'>): string {
  return `${name} ${excerpt(JSON.stringify(given), 50)}`;
}

/** What a call should give: exactly this text, or a reported failure. */
export type Expected = string | { fails: true };

/** Describes the first call that did not give what it should. */
export function wrongAnswer(calls: readonly Called[], expect: (call: Called) => Expected): string | undefined {
  for (const call of calls) {
    const expected = expect(call);
    const asked = describeCall(call);
    if (typeof expected !== 'string') {
      if (!call.failed) return `${asked} should report a failure, and answered "${excerpt(call.text)}" as a success.`;
    } else if (call.failed) {
      return `${asked} failed with "${excerpt(call.text, 100)}".`;
    } else if (call.text !== expected) {
      const [got, wanted] = sideBySide(call.text, expected);
      return `${asked} answered ${got}, and the right answer is ${wanted}.`;
    }
  }
  return undefined;
}

const NOWHERE = "on stderr or in a file in the lab's folder";

/** Says that `what` is gone unless the log holds `text`. */
export function missingFromLog(log: Log, text: string, what: string): string | undefined {
  return log.includes(text) ? undefined : `${what} is gone: "${excerpt(text)}" is not ${NOWHERE}.`;
}

/** Says how the log departs from these words in this order. */
export function logOutOfStep(log: Log, words: readonly string[]): string | undefined {
  if (log.follows(words)) return undefined;
  if (log.isEmpty) return `The log is gone: nothing was written ${NOWHERE}.`;
  const [seen = []] = log.mentions(words).sort((a, b) => b.length - a.length);
  const list = (some: readonly string[]): string => excerpt(some.slice(0, 12).join(', '), 130) || 'none of them';
  return `The log does not follow the calls. They were: ${list(words)}. It names: ${list(seen)}.`;
}
