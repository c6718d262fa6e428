# The actions of a game exported from Muster, for OCTGN's script version 3.1.0.2.

RED = ("Red", "red")
GREEN = ("Green", "green")


def shuffleLoadedDeck(args):
    mute()
    if args.player == me:
        me.piles["Deck"].shuffle()
        notify("{} shuffles their deck.".format(me))


def shufflePile(group, x=0, y=0):
    mute()
    group.shuffle()
    notify("{} shuffles a pile.".format(me))


def reshuffle(group, x=0, y=0):
    mute()
    for card in list(me.piles["Discard"]):
        card.moveTo(me.piles["Deck"])
    me.piles["Deck"].shuffle()
    notify("{} shuffles their discard pile into their deck.".format(me))


def topCard():
    if len(me.piles["Deck"]) == 0:
        whisper("Your deck is empty. The discard pile's menu shuffles it into a new one.")
        return None
    return me.piles["Deck"].top()


def drawCards(count):
    drawn = 0
    while drawn < count:
        card = topCard()
        if card is None:
            break
        card.moveTo(me.piles["Hand"])
        drawn += 1
    notify("{} draws {}.".format(me, drawn))


def drawCard(group, x=0, y=0):
    mute()
    drawCards(1)


def drawSeveral(group, x=0, y=0):
    mute()
    count = askInteger("Draw how many cards?", 6)
    if count is not None:
        drawCards(count)


def playTopFaceDown(group, x=0, y=0):
    mute()
    card = topCard()
    if card is not None:
        card.moveToTable(x, y, True)
        notify("{} puts their top card on the table, face down.".format(me))


def playFaceDown(card, x=0, y=0):
    mute()
    card.moveToTable(0, -188 if me.isInverted else 100, True)
    card.peek()
    notify("{} plays a card face down.".format(me))


def rollTopCard(group, x=0, y=0):
    mute()
    card = topCard()
    if card is not None:
        card.moveTo(me.piles["Discard"])
        notify("{} rolls {} with {}.".format(me, card.properties["Die"] or "no known number", card))


def rollDie(group, x=0, y=0):
    mute()
    notify("{} rolls {} on a d6.".format(me, rnd(1, 6)))


def flipCoin(group, x=0, y=0):
    mute()
    notify("{} flips {}.".format(me, "heads" if rnd(1, 2) == 1 else "tails"))


def createCard(group, x=0, y=0):
    mute()
    model, count = askCard()
    if model is not None and count > 0:
        table.create(model, x, y, count, True)
        notify("{} puts {} from outside the game on the table.".format(me, count))


def startNextTurn(group, x=0, y=0):
    nextTurn()


def readyMine(group, x=0, y=0):
    mute()
    for card in table:
        if card.controller == me:
            card.orientation = Rot0
    notify("{} readies their cards.".format(me))


def turnCard(card, x=0, y=0):
    card.orientation ^= Rot90


def flipCard(card, x=0, y=0):
    card.isFaceUp = not card.isFaceUp


def discardCard(card, x=0, y=0):
    card.moveTo(card.owner.piles["Discard"])


def discardAtRandom(group, x=0, y=0):
    card = group.random()
    if card is not None:
        discardCard(card)


def changeCount(card, marker, change):
    card.markers[marker] = max(0, card.markers[marker] + change)


def addRed(card, x=0, y=0):
    changeCount(card, RED, 1)


def removeRed(card, x=0, y=0):
    changeCount(card, RED, -1)


def addGreen(card, x=0, y=0):
    changeCount(card, GREEN, 1)


def removeGreen(card, x=0, y=0):
    changeCount(card, GREEN, -1)
