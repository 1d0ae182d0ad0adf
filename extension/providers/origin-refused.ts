import { Failure } from '../core/failure';

/** The server is there, but does not accept requests from this window. Its detail says how to change that. */
export class OriginRefused extends Failure {}
