cmake_minimum_required(VERSION 3.28...4.4)
project(open-sans NONE)
install(FILES OpenSans-Regular.ttf DESTINATION fonts)
