import type { Account } from '../../../../shared/portfolio/ledger';

const SHELTERED =
  /\b(ira|roth|sep|40[13] ?\(?[kb]|457|529|hsa|health savings|brokeragelink|ret|retirement|rollover|pension|[jl]?isa|sipp|rrsp|tfsa|nps|sheltered|tax.(free|deferred|exempt|advantaged))(?![a-z])/i;

export function soundsSheltered(words: string): boolean {
  return SHELTERED.test(words.replaceAll('_', ' '));
}

/** `label` is whatever the file says about the account. */
export function accountCalled(name: string, label = name): Account {
  return {
    name,
    kind: soundsSheltered(label) ? 'sheltered' : 'taxable',
    owner: /\b(spouse|wife|husband)/i.test(label) ? 'spouse' : 'self',
  };
}

/** Only the end of the number is used: exports mask the rest in different ways, and nicknames change. */
export function numberedName(broker: string, label: string, digits = 4): string | null {
  const number = /(\d{3,})\D*$/.exec(label.replaceAll(/40[13] ?\(?[kb]/gi, ''))?.[1];
  return number ? `${broker} ${number.slice(-digits)}` : null;
}
