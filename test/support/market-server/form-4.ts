const value = (tag: string, text: unknown) => `<${tag}><value>${text}</value></${tag}>`;

function line({ code, date, shares, price = 100, after = 1000, note = '' }, at: number) {
  return `<nonDerivativeTransaction>
    ${value('transactionDate', date)}
    <transactionCoding><transactionCode>${code}</transactionCode>${note && `<footnoteId id="F${at}"/>`}</transactionCoding>
    <transactionAmounts>${value('transactionShares', shares)}${value('transactionPricePerShare', price ?? '')}</transactionAmounts>
    <postTransactionAmounts>${value('sharesOwnedFollowingTransaction', after)}</postTransactionAmounts>
  </nonDerivativeTransaction>`;
}

/** A made-up Form 4. `amends` is the date of the form that it corrects. */
export function form4({ issuer, owner = 1, planned = false, amends = '', trades }) {
  return `<?xml version="1.0"?>
<ownershipDocument>
  <documentType>${amends ? '4/A' : '4'}</documentType>
  ${amends && `<dateOfOriginalSubmission>${amends}</dateOfOriginalSubmission>`}
  <issuer><issuerCik>${String(issuer).padStart(10, '0')}</issuerCik></issuer>
  <reportingOwner>
    <reportingOwnerId><rptOwnerCik>${owner}</rptOwnerCik></reportingOwnerId>
    <reportingOwnerRelationship><isOfficer>true</isOfficer></reportingOwnerRelationship>
  </reportingOwner>
  <aff10b5One>${Number(planned)}</aff10b5One>
  <nonDerivativeTable>${trades.map(line).join('')}</nonDerivativeTable>
  <footnotes>${trades.map(({ note }, at) => (note ? `<footnote id="F${at}">${note}</footnote>` : '')).join('')}</footnotes>
</ownershipDocument>`;
}
