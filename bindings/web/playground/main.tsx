import './style.css'; // first, so that the views' styles override it
import { render } from 'preact';
import { preload } from 'slidengine';
import { App } from './app';
import { followAddress } from './state/navigation';
import { report } from './state/notice';

preload().catch(report);
addEventListener('popstate', followAddress);
followAddress();
render(<App />, document.body);
