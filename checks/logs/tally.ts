import type { AdvisedFinding } from './explanation.ts';

const KEPT_ALIKE = 5;
const KEPT_IN_ALL = 60;

/** Keeps the first few findings of each rule and server, and counts the rest, so that a report stays short. */
export class Tally {
  readonly kept: { server: string; finding: AdvisedFinding }[] = [];

  add(finding: AdvisedFinding, server = ''): void {
    const ofRule = this.kept.filter(
      (one) => one.finding.rule === finding.rule && one.finding.severity === finding.severity,
    );
    const alike = ofRule.filter((one) => one.server === server);
    const full = alike.length >= KEPT_ALIKE || this.kept.length >= KEPT_IN_ALL;
    const last = full ? (alike.at(-1) ?? ofRule.at(-1))?.finding : undefined;
    if (last) last.more = (last.more ?? 0) + 1 + (finding.more ?? 0);
    else this.kept.push({ server, finding });
  }

  has(...rules: AdvisedFinding['rule'][]): boolean {
    return this.kept.some(({ finding }) => rules.includes(finding.rule));
  }
}
