import type { RuleId } from './catalog.ts';
import type { Observation, Severity } from './rule.ts';

export interface Finding extends Observation {
  rule: RuleId;
  severity: Severity;
  /** The client's latest request when it was seen. */
  step?: string;
  /** How many more findings of this rule were left out after this one. */
  more?: number;
  /** The code that wrote the bytes, where it is known. */
  source?: { file: string; line: number };
}
