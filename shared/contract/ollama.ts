export const ollamaRequests = {};

export interface OllamaNotifications {}
