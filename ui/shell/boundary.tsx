import { Component, Suspense, type ReactNode } from 'react';
import { messageOf } from '../../shared/errors';

interface BoundaryProps {
  /** Completes "… could not be shown", such as "This card". */
  name: string;
  loading?: ReactNode;
  children: ReactNode;
}

/** Lets one part of the UI load late, or fail, without the rest. */
export class Boundary extends Component<BoundaryProps, { problem?: string }> {
  override state: { problem?: string } = {};

  static getDerivedStateFromError(error: unknown): { problem: string } {
    return { problem: messageOf(error) };
  }

  override render(): ReactNode {
    if (this.state.problem === undefined) {
      return <Suspense fallback={this.props.loading}>{this.props.children}</Suspense>;
    }
    return (
      <p className="broken-part" title={this.state.problem}>
        {this.props.name} could not be shown.
      </p>
    );
  }
}
