import type { ReactNode } from 'react';
import type { BundleCardData } from '../../../../shared/bundles';
import { rpc } from '../../../shell/rpc';
import type { ToolCardProps } from '../../../shell/slots';
import { BundleFacts } from './bundle-facts';

export function BundleCard({ chatId, card }: ToolCardProps): ReactNode {
  const { bundle, replaced, whole } = card.data as BundleCardData;
  const loadWhole = () => rpc.request('bundles/whole', { chatId, blob: whole });
  return <BundleFacts bundle={bundle} replaced={replaced} loadWhole={loadWhole} />;
}
