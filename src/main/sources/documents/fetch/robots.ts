export interface RobotRule {
  allows: boolean;
  pattern: string;
}

const AGENT = 'rostrum';

/** RFC 9309: the groups that name Rostrum, or else those for every robot. */
export function robotRules(text: string): RobotRule[] {
  const groups: { agents: string[]; rules: RobotRule[] }[] = [];
  for (const line of text.split(/[\r\n]+/)) {
    const [, field = '', value = ''] =
      /^(user-agent|allow|disallow)\s*:\s*([^\s#]*)/i.exec(line.trim()) ?? [];
    if (/^user/i.test(field)) {
      if (groups.at(-1)?.rules.length !== 0) groups.push({ agents: [], rules: [] });
      groups.at(-1)?.agents.push(value.toLowerCase().replace(/\/.*/, ''));
    } else if (field) groups.at(-1)?.rules.push({ allows: /^allow/i.test(field), pattern: value });
  }
  const agent = groups.some(({ agents }) => agents.includes(AGENT)) ? AGENT : '*';
  return groups
    .flatMap(({ agents, rules }) => (agents.includes(agent) ? rules : []))
    .filter(({ pattern }) => pattern !== '');
}

/** No regular expression is made of a site's pattern, since one with many stars could take for ever. */
function matches(pattern: string, path: string): boolean {
  const isWhole = pattern.endsWith('$');
  const [first = '', ...parts] = (isWhole ? pattern.slice(0, -1) : pattern).split('*');
  if (!path.startsWith(first)) return false;
  let at = first.length;
  for (const part of parts) {
    const found = path.indexOf(part, at);
    if (found < 0) return false;
    at = found + part.length;
  }
  return !isWhole || (parts.length === 0 ? at === path.length : path.endsWith(parts.at(-1) ?? ''));
}

/** The longest rule that matches decides, and of two as long, the one that allows. */
export function robotsAllow(rules: readonly RobotRule[], { pathname, search }: URL): boolean {
  const [longest] = rules
    .filter(({ pattern }) =>
      matches(pattern.toWellFormed().replace(/\P{ASCII}+/gu, encodeURI), pathname + search),
    )
    .sort((a, b) => b.pattern.length - a.pattern.length || Number(b.allows) - Number(a.allows));
  return longest?.allows ?? true;
}
