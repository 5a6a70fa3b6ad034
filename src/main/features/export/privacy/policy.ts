type Scalar = string | number | boolean | null | undefined;
type KeyOf<Union> = Union extends unknown ? keyof Union : never;
type FieldOf<Union, Key> = Union extends unknown ? (Key extends keyof Union ? Union[Key] : never) : never;
type Entry<Value> = Value extends readonly (infer Inner)[] ? Entry<Inner> : Value;

/** A rule for every field of every member of a union, so that a new field does not compile until it has one. */
export type Fields<Value> = { [Key in KeyOf<Value>]: Policy<FieldOf<Value, Key>> };

/**
 * What others may see of a value. `true` shows it, which an object can't be: its fields need rules of their own. A
 * function gives what stands in its place. Null stays null, and the rules for an object apply to each of a list.
 */
export type Policy<Value> =
  | ((value: NonNullable<Value>) => Value)
  | ([Entry<Value>] extends [Scalar] ? true : Fields<NonNullable<Entry<Value>>>);

/** Rules that show these fields. */
export function shown<const Names extends string[]>(...names: Names): Record<Names[number], true> {
  return Object.fromEntries(names.map((name) => [name, true])) as Record<Names[number], true>;
}

/** The rule that leaves an optional field out. */
export const omitted = (): undefined => undefined;

function applied(policy: unknown, value: unknown): unknown {
  if (policy === true || value === null || value === undefined) return value;
  if (typeof policy === 'function') return policy(value);
  if (Array.isArray(value)) return value.map((entry) => applied(policy, entry));
  const rules = policy as Record<string, unknown>;
  const fields = Object.entries(value).map(([name, field]) => [
    name,
    Object.hasOwn(rules, name) ? applied(rules[name], field) : undefined,
  ]);
  return Object.fromEntries(fields.filter(([, field]) => field !== undefined));
}

/** A copy with only what the rules allow. A field that has no rule is left out. */
export function publicPart<Value extends object>(value: Value, rules: NoInfer<Fields<Value>>): Value {
  return applied(rules, value) as Value;
}

/** For an object whose keys are data, such as seats. */
export function eachValue<Value>(
  policy: Policy<Value>,
): (table: Record<string, Value>) => Record<string, Value> {
  return (table) =>
    Object.fromEntries(Object.entries(table).map(([key, value]) => [key, applied(policy, value) as Value]));
}
