export const HEDGE =
  'about|around|roughly|approx(?:imately|\\.)?|near(?:ly)?|almost|some|circa|close to|etwa|rund|knapp|casi|unos|cerca de|약|约|約|लगभग|करीब|[~≈]';

export const OVER =
  'above|over|more than|greater than|higher than|beyond|past|exceed(?:s|ing|ed)?|at least|north of|über|mehr als|más de|encima de|超过|高于|>=?|≥';
export const UNDER =
  'below|under|beneath|less than|lower than|at most|within|shy of|short of|south of|unter|menos de|debajo de|低于|sub-|<=?|≤';

export const RISE = [
  'up|rose|ris(?:e|es|en|ing)|gain(?:ed|s|ing)?|climb(?:ed|s|ing)?|rall(?:y|ied|ying)|surg(?:e|ed|ing)|jump(?:ed)?',
  'increased?|advanced?|add(?:ed|ing)|soar(?:ed|ing)|bounced?|rebound(?:ed)?|grew|grown|appreciated|run-up|plus|raised|hiked|boosted|outperformed',
  'gestiegen|stieg|zugelegt|anstieg|subi(?:do|ó|da)|sube|subieron|subiu|creci(?:ó|eron|do)|aument(?:ó|aron|ou)|ganado|hausse|상승|올랐|증가|上涨|涨幅?|增[加长]|上昇|増加|बढ़त?|तेजी',
].join('|');
export const FALL = [
  'down|fell|fall(?:en|s|ing)?|lost|los(?:s|ing)|drop(?:ped|ping|s)?|declin(?:e|ed|ing)|slid(?:e|ing)?|slip(?:ped)?',
  'shed(?:ding)?|plunged?|sank|sunk|tumbled?|slump(?:ed)?|decreased?|dip(?:ped)?|pull(?:ed )?back|sell-?off|retreat(?:ed)?',
  'crash(?:ed)?|shrank|shrunk|contracted|eased|minus|cut|reduced|lowered|underperformed|lagged|trailed|gefallen|gesunken|fiel|verlor(?:en)?|rückgang|caído|cayó|cayeron|caiu|caída|cae',
  'baj(?:ado|ó)|perdido|perdu|baisse|하락|떨어|내렸|감소|下跌|跌幅?|减少|下落|減少|गिरावट|गिर',
].join('|');

/** After a figure, these make it a distance: "5% above the EMA". */
export const HIGHER = 'above|over|higher|premium|ahead of|north of|über|(?:por )?encima|높|위|高|上回|ऊपर';
export const LOWER =
  'below|under|beneath|lower|discount|shy|short of|south of|unter|(?:por )?debajo|낮|아래|低|下回|नीचे';

export const PROPOSAL = [
  '(?<!to )stops?(?:[- ]loss)?|stop out|targets?|targeting|entry|take[- ](?:partial |some )?profits?|profit[- ]taking|size|(?:half|small|starter|full) position|sl|tp\\d?|objective|invalidation|leverage|tranches?',
  '(?:my|our) (?:conviction|position|size|risk)|confiden(?:ce|t)|(?:probability|chance|odds|likelihood)(?! of los)|position siz\\w+|sizing|allocat\\w+',
  'reward|threshold|limit|trim|kursziel|ziel|stopp|einstieg|objetivo|entrada|목표가?|손절가?|진입가?|비중|目标价?|止[损盈]|仓位',
  '損切り|目標|利確|स्टॉप लॉस|लक्ष्य|टारगेट',
].join('|');
