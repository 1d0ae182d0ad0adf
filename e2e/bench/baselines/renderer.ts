export interface RendererProps {
  text: string;
  isStreaming: boolean;
}
