import type { Finding } from '../rules/finding.ts';

/** A finding of the rule `config`, with the fix for its own case. */
export interface Fault extends Finding {
  fix: string;
  lab?: string;
}

export const error = (message: string, fix: string, more: Partial<Fault> = {}): Fault => ({
  rule: 'config',
  severity: 'error',
  message,
  fix,
  ...more,
});

export const warning = (message: string, fix: string, more: Partial<Fault> = {}): Fault =>
  error(message, fix, { ...more, severity: 'warning' });
