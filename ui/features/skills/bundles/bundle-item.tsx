import { useState, type ReactNode } from 'react';
import { abridge, type Bundle } from '../../../../shared/bundles';
import { LinkButton } from '../../../components/link-button';
import { BundleFacts, titleOf } from './bundle-facts';

export function BundleItem({
  bundle,
  begin,
}: {
  bundle: Bundle;
  begin(task: 'update' | 'uninstall'): void;
}): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const { name, source } = bundle;
  return (
    <li className="bundle" aria-label={name}>
      <strong>{titleOf(bundle)}</strong>
      <p className="bundle-source">
        {source.repository}
        {source.subpath !== '.' && `/${source.subpath}`} at {source.commit.slice(0, 7)}
      </p>
      <div className="bundle-actions">
        <LinkButton aria-label={`Details of ${name}`} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
          Details
        </LinkButton>
        <LinkButton aria-label={`Update ${name}`} onClick={() => begin('update')}>
          Update…
        </LinkButton>
        <LinkButton aria-label={`Uninstall ${name}`} onClick={() => begin('uninstall')}>
          Uninstall…
        </LinkButton>
      </div>
      {isOpen && <BundleFacts key={bundle.digest} bundle={abridge(bundle)} loadWhole={async () => bundle} />}
    </li>
  );
}
