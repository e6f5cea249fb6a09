import { conversationRules } from './conversation.ts';
import { framingRules } from './framing.ts';
import { lifecycleRules } from './lifecycle.ts';
import type { Rule } from './rule.ts';

const entries = { ...framingRules, ...conversationRules, ...lifecycleRules };

export type RuleId = keyof typeof entries;

export const rules: Record<RuleId, Rule> = entries;
