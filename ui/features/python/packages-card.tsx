import type { ReactNode } from 'react';
import type { PythonPackagesCardData } from '../../../shared/python';
import { Icon } from '../../components/icon';
import { RevealedText } from '../../components/revealed-text';
import type { ToolCardProps } from '../../shell/slots';
import './python.css';

export function PackagesCard({ card }: ToolCardProps): ReactNode {
  const { packages } = card.data as PythonPackagesCardData;
  return (
    <ul className="python-packages" aria-label="Python packages">
      {packages.map(({ name, version, from }, position) => (
        <li key={position} className="python-file">
          <Icon name="package" />
          <span className="python-file-text">
            <RevealedText text={`${name}==${version}`} />{' '}
            <span className="python-aside">
              from <RevealedText text={from} />
            </span>
          </span>
        </li>
      ))}
    </ul>
  );
}
