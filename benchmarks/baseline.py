"""Run the bot that Purser is measured against: a bare discord.py one that rolls 2D and answers with an embed."""

import gc
import os
import random

import discord

client = discord.AutoShardedClient(intents=discord.Intents(guilds=True), max_messages=None)
tree = discord.app_commands.CommandTree(client)


@tree.command()
async def roll(interaction: discord.Interaction) -> None:
    faces = random.randint(1, 6), random.randint(1, 6)
    await interaction.response.send_message(embed=discord.Embed(title=f"Rolled {sum(faces)}", description=str(faces)))


@client.event
async def on_ready() -> None:
    gc.freeze()  # as Purser does
    gc.set_threshold(50_000, 1, 10)
    print("Serving", flush=True)


client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
