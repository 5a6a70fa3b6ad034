import type { ReactNode } from 'react';
import type { AppInfo } from '../../shared/api';
import { HarvestSections } from '../harvest/setup/harvest-sections';
import { RolesSection } from '../roles/roles-section';
import { WatchSections } from '../watch/watch-sections';
import { BackupSection } from './backup-section';
import { AccountSection, AppearanceSection } from './personal-sections';
import { DoctorSection } from './doctor-section';
import { ModelsSection } from './models-section';
import { RulesSection } from './rules-section';
import { SavedNote } from './saved-note';
import { Section } from './section';
import { SectionLinks } from './section-links';
import { SourcesSection } from './sources/sources-section';
import { SpendingSection } from './spending-section';
import './settings.css';

export function SettingsScreen({ info }: { info: AppInfo }): ReactNode {
  return (
    <main className="page settings">
      <header>
        <h1>Settings</h1>
        <SectionLinks />
        <SavedNote />
      </header>
      <div className="sections">
        <AccountSection />
        <ModelsSection />
        <SpendingSection />
        <WatchSections />
        <HarvestSections />
        <RolesSection />
        <SourcesSection />
        <DoctorSection />
        <RulesSection />
        <AppearanceSection />
        <BackupSection />
        <Section title="About" about={`Rostrum ${info.version}`}>
          <p>
            Your data is in <code>{info.dataFolder}</code>.
          </p>
          <p className="muted">
            Charts: TradingView Lightweight Charts™, copyright TradingView, Inc. (
            <a href="https://www.tradingview.com/" target="_blank" rel="noreferrer">
              tradingview.com
            </a>
            ). Crypto Fear &amp; Greed: alternative.me. The sample is from Observable&apos;s sample datasets.
          </p>
        </Section>
      </div>
    </main>
  );
}
