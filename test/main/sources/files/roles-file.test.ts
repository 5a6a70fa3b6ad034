import { expect, it } from 'vitest';
import { readRolesFile, rosterIn } from '../../../../src/main/sources/files/roles-file';
import {
  libraryOf,
  merged,
  patchFor,
  withRole,
  withoutRole,
  rolesFileOf,
} from '../../../../src/shared/roles/library';
import { settingsSchema } from '../../../../src/shared/settings/settings';

const ROLE = { name: 'Value hunter', goal: 'Cheap businesses.', sees: ['analyst'] };
const fileOf = (role = {}, rest = {}) =>
  JSON.stringify({ format: 'rostrum-roles', version: 1, roles: [{ ...ROLE, ...role }], ...rest });
const read = (text: string | Buffer) => readRolesFile('mine.json', Buffer.from(text));

it('reads a file however Windows saved it, and what it wrote', () => {
  const library = read(fileOf());
  expect(library.roles).toEqual([{ ...ROLE, leaning: 'neutral', model: null, weight: 10, harvest: null }]);
  expect(read(`\ufeff${fileOf()}`)).toEqual(library);
  expect(read(Buffer.from(`\ufeff${fileOf()}`, 'utf16le'))).toEqual(library);
  expect(read(JSON.stringify(rolesFileOf(library)))).toEqual(library);
  expect(read(fileOf({ sees: [' Analyst'] }))).toEqual(library);
  expect(rosterIn('mine.json', library).specialists).toHaveLength(8);
});

it.each([
  [fileOf({ apiKey: 'secret' }), 'There is no field "apiKey"'],
  [fileOf({ baseUrl: 'http://127.0.0.1:1' }), 'There is no field "baseUrl"'],
  [fileOf({ model: { baseUrl: 'http://127.0.0.1:1', model: 'x' } }), "only the model's name"],
  [fileOf({ model: 'http://127.0.0.1:1/v1' }), "only the model's name"],
  [fileOf({ model: 'sk-abcdef' }), "only the model's name"],
  [fileOf().replace('"goal"', '"__proto__":{},"goal"'), 'There is no field "__proto__"'],
  [fileOf({ name: '__proto__' }), 'and hyphens (role 1, name)'],
  ...['constructor', 'RISK', 'Trend juror', 'devils advocate', 'Chair'].map((name) => [
    fileOf({ name }),
    'That name is taken',
  ]),
  [fileOf({ goal: 'x'.repeat(401) }), '400 characters'],
  [fileOf({ weight: 0 }), 'from 1 to 100'],
  [fileOf({ sees: ['tomorrow'] }), 'Choose from prices'],
  [fileOf({ sees: [] }), 'some facts to see'],
  [fileOf({}, { roles: [ROLE, { ...ROLE, name: 'value-hunter' }] }), 'same name'],
  [fileOf({}, { panels: [{ name: 'Mine', roles: ['Nobody'] }] }), 'seats Nobody'],
  [fileOf({}, { version: 2 }), 'update Rostrum'],
  [fileOf().slice(0, -5), 'cut off'],
  ['{\n"version": 1,\n}', 'near line 3'],
  [Buffer.from(fileOf(), 'utf16le'), 'saved as UTF-8'],
  ['[]', 'not a roles file'],
  [' '.repeat(200_001), 'at most 200 kB'],
])('refuses broken file %# with the reason', (text, reason) => {
  expect(() => read(text)).toThrow(reason);
});

it('keeps stored harvest roles, and holds one role across both kinds of debate', () => {
  const patience = { name: 'Patience', mandate: 'Wait.', rule: null };
  const stored = settingsSchema.parse({ harvest: { roles: [patience], restricted: ['XYZ'] } });
  const added = read(fileOf({ harvest: {} }, { panels: [{ name: 'Mine', roles: [ROLE.name] }] }));
  const all = merged(libraryOf(stored), added);
  const patch = patchFor(withRole(all, ROLE.name, { ...added.roles[0], name: 'Miser' }), stored);
  expect(patch.harvest).toMatchObject({
    restricted: ['XYZ'],
    roles: [patience, { name: 'Miser', mandate: ROLE.goal }],
  });
  expect(patch.agents).toMatchObject({ roles: [{ name: 'Miser' }], panels: [{ roles: ['Miser'] }] });
  expect(() => withoutRole(all, ROLE.name)).toThrow('sits on the panel Mine');
});
