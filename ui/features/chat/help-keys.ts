import type { Environment } from '../../../shared/chats';
import { altKeyName, commandKeyName, sendKeyName, steerKeyName } from '../../components/keys';

/** Every key of the chat and what it does, by the place where it works. */
export function listKeys(environment: Environment): Record<string, [key: string, meaning: string][]> {
  return {
    'In the message box': [
      [sendKeyName(environment), 'Send the message, or queue it while the agent works'],
      [steerKeyName, 'Steer the agent at its next step'],
      [environment.sendKey === 'enter' ? 'Shift+Enter' : 'Enter', 'Start a new line'],
      ['Escape', 'Stop the agent, or close what is open'],
      [`${commandKeyName}+.`, 'Switch between Ask, Plan and Agent'],
      ['Up', 'Recall an earlier prompt'],
      ['Down', 'Go back towards your draft'],
      ['Tab', 'Insert the suggestion, or go on to the controls and the queue'],
      ['Shift+Tab', 'Go to the latest message'],
    ],
    'In the transcript': [
      ['PageUp', 'Previous message, or scroll up in the first'],
      ['PageDown', 'Next message, or scroll down in the last'],
      [`${commandKeyName}+Home`, 'First message'],
      [`${commandKeyName}+End`, 'Last message'],
      [`${altKeyName}+PageUp`, 'Previous code block'],
      [`${altKeyName}+PageDown`, 'Next code block'],
      ['Space', 'Scroll down a page'],
      ['Shift+Space', 'Scroll up a page'],
      ['Home', 'Scroll to the start'],
      ['End', 'Scroll to the end, and follow'],
      [`${commandKeyName}+F`, 'Find in this chat'],
    ],
    'In a review': [
      ['J', 'Next hunk'],
      ['K', 'Previous hunk'],
      ['N', 'Next file'],
      ['P', 'Previous file'],
      ['Space', 'Accept or reject the hunk or the file'],
      ['Enter', 'Open the file’s diff in the editor'],
    ],
    'In the history': [
      ['Enter', 'Open the chat'],
      [`${commandKeyName}+Enter`, 'Open it in an editor tab'],
      ['F2', 'Rename it'],
      ['Tab', 'Go to its actions, such as Delete'],
    ],
  };
}
