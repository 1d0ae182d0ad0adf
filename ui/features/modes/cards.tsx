import type { ReactNode } from 'react';
import { ArtifactCard } from '../../components/artifact-card';
import { Icon } from '../../components/icon';
import { useChat } from '../../shell/chat-store';
import type { ToolCardProps } from '../../shell/slots';

export function PlanCard(props: ToolCardProps): ReactNode {
  const isApproved = useChat(({ chat }) => (chat?.plan?.row === props.index ? chat.plan.isApproved : undefined));
  return (
    <ArtifactCard {...props}>
      {isApproved && <Remark icon="pass">You approved this plan.</Remark>}
      {isApproved === undefined && <Remark icon="history">This is an earlier plan.</Remark>}
    </ArtifactCard>
  );
}

export function WalkthroughCard(props: ToolCardProps): ReactNode {
  return (
    <ArtifactCard {...props}>
      <Remark icon="info">The model’s own account. The calls in this chat show what really ran.</Remark>
    </ArtifactCard>
  );
}

function Remark({ icon, children }: { icon: string; children: ReactNode }): ReactNode {
  return (
    <p className="quiet-line">
      <Icon name={icon} />
      {children}
    </p>
  );
}
