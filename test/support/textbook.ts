import { DEFAULT_RULES, type Rules } from '../../src/shared/settings/rules';

export const TEXTBOOK_RULES: Rules = { ...DEFAULT_RULES, preset: 'textbook' };
