export const configurationRequests = {};
