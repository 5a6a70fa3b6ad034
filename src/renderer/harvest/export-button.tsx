import type { ReactNode } from 'react';
import type { ExportKind } from '../../shared/harvest/api';
import type { OrderChoice } from '../../shared/harvest/orders';
import { api } from '../engine';
import { ActionButton } from '../ui/states';
import { saveText } from '../ui/user-files';

const NAMES: Record<ExportKind, string> = { orders: 'Save the order list', audit: 'Save the audit file' };

export function ExportButton(props: { id: string; kind: ExportKind; choice?: OrderChoice }): ReactNode {
  const { id, kind, choice } = props;
  const download = (): Promise<void> => api.harvest.export({ id, kind, ...choice }).then(saveText);
  return <ActionButton work={download}>{NAMES[kind]}</ActionButton>;
}
