import { Component, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';
import { Retry } from '../ui/states';

/** Keeps one screen's fault from blanking the window. */
export class CrashGuard extends Component<{ children: ReactNode }, { message: string | null }> {
  override state = { message: null };

  static getDerivedStateFromError(error: unknown): { message: string } {
    return { message: `This screen could not be shown (${messageOf(error)}). Your data is not affected.` };
  }

  override render(): ReactNode {
    const { message } = this.state;
    return message ? (
      <Retry message={message} onRetry={() => this.setState({ message: null })} />
    ) : (
      this.props.children
    );
  }
}
