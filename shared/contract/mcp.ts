export const mcpRequests = {};

export interface McpNotifications {
  'mcp/changed': Record<string, never>;
}
