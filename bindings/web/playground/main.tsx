import './style.css'; // first, so that the views' styles override it
import { render } from 'preact';
import { preload } from 'slidengine';
import { App } from './app';
import { followAddress } from './state/navigation';
import { notice, report } from './state/notice';

preload().catch(report);
addEventListener('popstate', () => {
  notice.value = '';
  followAddress();
});
followAddress();
render(<App />, document.body);
