import { useEffect, useState, type ReactNode } from 'react';
import type { AppInfo } from '../../shared/api';
import { HarvestSections } from '../harvest/setup/harvest-sections';
import { RolesSection } from '../roles/roles-section';
import { AlertsSection } from '../watch/settings/alerts-section';
import { MonitoringSection } from '../watch/settings/monitoring-section';
import { BackupSection } from './backup-section';
import { DoctorSection } from './doctor-section';
import { ModelsSection } from './models-section';
import { AccountSection, AppearanceSection } from './personal-sections';
import { RulesSection } from './rules-section';
import { Section, SectionLinks } from './section';
import { useSettings } from './settings-store';
import { SourcesSection } from './sources/sources-section';
import { SpendingSection } from './spending-section';
import './settings.css';

const SHOWN_MS = 1500;

/** Settings have no Save button, so each stored change is acknowledged. */
function SavedNote(): ReactNode {
  const settings = useSettings();
  // A save that changes nothing leaves the same object in the cache.
  const [acknowledged, setAcknowledged] = useState(settings);
  useEffect(() => {
    const timer = setTimeout(() => setAcknowledged(settings), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [settings]);
  return (
    <div className="saved" role="status">
      {settings !== acknowledged && <p className="popup">✓ Saved</p>}
    </div>
  );
}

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
        <MonitoringSection />
        <AlertsSection />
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
            ). Crypto Fear &amp; Greed: alternative.me. Coins&apos; supply: powered by CoinGecko. Value
            locked, fees and stablecoins: DefiLlama. The sample is from Observable&apos;s sample datasets.
          </p>
        </Section>
      </div>
    </main>
  );
}
