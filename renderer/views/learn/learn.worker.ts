import { expose } from 'comlink';
import { learnSession } from './learn-session';

expose(learnSession);
