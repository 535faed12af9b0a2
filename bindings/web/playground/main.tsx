import { render } from 'preact';
import { preload } from 'slidengine';
import { App } from './app';
import { followAddress } from './state/navigation';
import { report } from './state/notice';
import './style.css';

preload().catch(report);
addEventListener('popstate', followAddress);
followAddress();
render(<App />, document.body);
