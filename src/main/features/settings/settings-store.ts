import { savedProfiles } from '../../../shared/portfolio/tax-profile';
import { RULE_FIELDS, RULE_NAMES } from '../../../shared/settings/rules';
import { settingsSchema, type Settings, type SettingsPatch } from '../../../shared/settings/settings';
import type { Database } from '../../store/database';

/** Only what differs from the defaults, so that an improved default reaches those who never changed it. */
function changedRules(rules: Settings['rules']): Partial<Settings['rules']> {
  const changed = RULE_NAMES.filter((name) => rules[name] !== RULE_FIELDS[name].initial);
  return { ...Object.fromEntries(changed.map((name) => [name, rules[name]])), preset: rules.preset };
}

/** One row for each section of the settings. Read afresh each time, since another process may have written. */
export class SettingsStore {
  constructor(private readonly database: Database) {}

  get(): Settings {
    const rows = this.database
      .prepare<[], { key: string; json: string }>('SELECT key, json FROM settings')
      .all();
    return settingsSchema.parse(Object.fromEntries(rows.map(({ key, json }) => [key, JSON.parse(json)])));
  }

  update(patch: SettingsPatch): Settings {
    const write = this.database.prepare('INSERT OR REPLACE INTO settings (key, json) VALUES (?, ?)');
    this.database
      .transaction(() => {
        const { rules, taxProfile } = patch;
        const sections = {
          ...patch,
          rules: rules && changedRules(rules),
          otherTaxProfiles:
            taxProfile === undefined
              ? undefined
              : savedProfiles(this.get()).filter(({ country }) => country !== taxProfile?.country),
        };
        for (const [key, value] of Object.entries(sections)) {
          if (value !== undefined) write.run(key, JSON.stringify(value));
        }
      })
      .immediate();
    return this.get();
  }
}
