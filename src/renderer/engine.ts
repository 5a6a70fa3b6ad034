import { create } from 'zustand';
import { connect, type ConnectionStatus } from './connection';

export const useConnection = create<{ status: ConnectionStatus | 'connecting' }>(() => ({
  status: 'connecting',
}));

export const api = connect((status) => useConnection.setState({ status }));
