/**
 * A model-written list of the words of financial headlines. A word also stands for its regular endings
 * (`slip`: slips, slipped, slipping) unless it ends in `!`. An underscore joins the words of a phrase.
 */

/** Good for a price, or bad for it. */
export const GOOD = `
  bullish bull upbeat optimism optimistic positive strong stronger strongest strength robust solid healthy
  stellar blowout blockbuster bumper impressive impress outperform outperformer outperformance outshine outpace
  overweight upgrade beat tops! topped! exceed surpass smash upside breakout breakthrough milestone tailwind
  buy! buys_back buying! accumulate top_pick top_bet best_bet good_bet winner win won bag secure clinch award
  approve approval nod green_light go_ahead clearance boost benefit lift buoy buoyant cheer shine shone sparkle
  glitter dazzle thrive flourish boom revive revival recover recovery rebound turnaround comeback bounce
  improve improvement better best! good great attractive undervalued bargain favourable favorable favourite
  favorite promising lucrative profitable confident confidence hopeful opportunity success successful succeed
  resilient resilience bright brighter relief reward buyback bonus dividend oversubscribed inflow multibagger
  record_high all_time_high new_high fresh_high week_high month_high year_high lifetime_high record_profit
  upper_circuit in_the_green in_green in_the_black swings_to_profit returns_to_profit back_in_black firm_up
  firms_up firmer stabilise stabilize momentum uptrend uptick upturn upswing golden_cross adoption
  partnership well_placed well_positioned to_do_well bet_on betting_on prefer likes! go_long
  better_than_expected above_estimates above_expectations ahead_of_estimates crush_estimates
  crushes_estimates crushes_earnings hot! lure attract soothe euphoria rosy windfall stimulus rate_cut
  regain reclaim recoup encouraging gainer pick_up picks_up picking_up perk_up perks_up short_covering
  traction hits_record hit_record record_revenue record_sales record_quarter do_well doing_well augur_well
  bodes_well outsmart sizzle dominate stock_to_own
`;

export const BAD = `
  bearish bear! bears! downbeat pessimism pessimistic negative weak weaker weakest weakness poor dismal disappoint
  disappointment disappointing lacklustre lackluster sluggish subdued muted tepid gloom gloomy bleak grim dull
  underperform underperformer underperformance underweight downgrade miss lag laggard loser downside headwind
  sell! selling! sell_off selloff sold_off dump avoid shun overvalued overbought expensive bubble froth
  warn warning caution cautious wary alarm red_flag threat threaten trouble struggle suffer hurt harm weigh_on
  weighs_on weighed weighs! drag dent dampen batter hammer spook rattle roil plague haunt bleed bled reel
  hit_by hit_hard takes_a_hit take_a_hit blow! setback hurdle snag crisis turmoil chaos panic rout! bloodbath carnage
  meltdown collapse crash capitulation correction recession slowdown downturn downtrend stagnant stall falter
  fail failure flop fizzle worse worst worsen bad ugly tough difficult vulnerable risky danger dangerous
  bankrupt bankruptcy insolvent insolvency default defaulter distress liquidation liquidate writedown write_down
  write_off impairment layoff lay_off lays_off job_cut shutdown shut halt suspend suspension delay recall outage
  disrupt disruption shortage glut strike! protest boycott quit resign oust scrap cancel terminate reject
  lawsuit sue probe investigate investigation subpoena raid fraud scam scandal bribery manipulation laundering
  illegal violate violation breach hack hacker exploit theft stolen heist ponzi guilty convict indict arrest accuse
  allege allegation penalty penalise penalize fined fines! ban bars! barred sanction crackdown curb! curbs!
  restriction antitrust slap slam dispute outflow exodus flee wipe erode erase evaporate
  record_low all_time_low new_low fresh_low week_low month_low year_low lifetime_low lower_circuit in_the_red in_red
  death_cross profit_booking profit_taking book_profit stay_away go_short short_seller rate_hike
  worse_than_expected weaker_than_expected below_estimates below_expectations falls_short fall_short
  under_pressure under_fire under_scanner nervous jittery sour junk shock lose lost
  strong_sell drag_down drags_down dragged_down bruise debacle choppy on_hold hits_margins overhang
`;

/** A movement. It is good or bad by what moves. */
export const UP = `
  up! rise rose risen gain climb jump surge soar rally spike zoom spurt leap leapt skyrocket rocket advance! advances! pop
  higher high! highs! highest grow grew grown growth increase raise hike double triple expand expansion
  accelerate strengthen appreciate swell widen mount balloon peak
`;

export const DOWN = `
  down! fall fell fallen drop decline slip slide slid dip plunge plummet tumble slump sink sank sunk tank dive
  nosedive skid retreat shed crack lower low! lows! lowest shrink shrank decrease reduce cut slash trim pare halve
  weaken soften depreciate narrow ease slow slower cool fade wane dwindle pullback pull_back
`;

/** Bad in themselves, and better when there is less of them. */
export const BURDENS = `
  loss fear worry concern woe jitters doubt uncertainty risk pressure stress pain tension volatility
  deficit bad_loan npa
`;

/** Neither good nor bad until they move, and then better down than up. */
export const COSTS = `
  cost expense debt inflation unemployment jobless tariff tax taxes duty provision inventory competition
  interest_rate short_interest
`;

/** They hold a listed word, and say nothing about a price. */
export const NEUTRAL = `
  set_up sets_up setting_up tie_up ties_up team_up teams_up sign_up signs_up start_up line_up lines_up take_up
  takes_up gear_up gears_up come_up comes_up open_up opens_up wrap_up round_up up_to up_for follow_up
  step_down steps_down stepping_down break_down breaks_down high_court high_end high_yield high_net low_cost
  to_buy to_sell buy_or_sell buy_sell_or_hold buy_or_hold bull_and_bear best_buy goods stop_loss capital_gain
  to_raise raise_funds fund_raising step_up steps_up narrow_range cut_off cutting_edge
  better_buy ray_ban stress_test
`;

export const NEGATORS = `
  not no never without neither nor cannot unlikely hardly fail_to fails_to failed_to unable_to deny denies denied
  lack snap halts! avert dismiss shrug_off shrugs_off defy defies
`;
